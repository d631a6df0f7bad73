// The hook's end of the line to a running host.
import { connect } from 'node:net';
import type { Suspicion } from '../../gate/actions.ts';
import { openChannel } from '../../model/sharing/channel.ts';
import type { Doubt } from './doubts.ts';
import type { HostNote } from './host-notes.ts';

const deadlineMs = 200;

/** None where the host is gone, is a stranger or does not answer in time. Never rejects. */
export function consult({ path, secret }: HostNote, suspicion: Suspicion, patienceMs = deadlineMs): Promise<Doubt[]> {
  return new Promise((resolve) => {
    const socket = connect({ path });
    const end = (doubts: Doubt[] = []) => {
      clearTimeout(deadline);
      socket.destroy();
      resolve(doubts);
    };
    const deadline = setTimeout(end, patienceMs);
    openChannel(socket, 'client', secret, (channel) => {
      channel.send(suspicion);
      return { onMessage: (reply) => end(Array.isArray(reply) ? reply.filter(isDoubt) : []), onClose: end };
    }).catch(() => end());
  });
}

const isDoubt = (value: Partial<Doubt> | null): value is Doubt =>
  typeof value?.directive === 'string' && typeof value.directiveText === 'string';
