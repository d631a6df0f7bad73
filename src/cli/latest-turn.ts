// Finds the answer that a command means when it is given no id.
import { CultivarError } from '../errors.ts';
import type { Partner } from '../partner/partner.ts';

export async function latestTurnId(partner: Partner): Promise<string> {
  const [conversation] = await partner.conversations();
  const turn = conversation && (await partner.turns(conversation.id)).at(-1);
  if (turn) return turn.id;
  throw new CultivarError('bad-input', 'Nothing has been asked in this workspace. Run `cultivar ask` first.');
}
