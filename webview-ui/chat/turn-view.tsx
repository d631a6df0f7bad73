// One question and its answer.

import { useMemo, useRef } from 'preact/hooks';
import type { Turn } from '../../src/partner/views.ts';
import { Fold } from '../controls/fold.tsx';
import { Icon } from '../controls/icon.tsx';
import { LongText } from '../controls/long-text.tsx';
import { post } from '../host.ts';
import { Markdown } from '../markdown/markdown.tsx';
import { LessonNotice } from '../memory/lesson-notice.tsx';
import { memoryTypes } from '../memory/memory-types.ts';
import { counted, outcomeNotes } from '../wording.ts';
import { AnswerActions, type Finished } from './answer-actions.tsx';
import { Attachments } from './citations.tsx';
import { CodeOutcomes } from './code-outcomes.tsx';
import { Advantages, PlainAnswer } from './comparison.tsx';
import { DraftLine } from './draft-line.tsx';
import { GateNotes } from './gate-notes.tsx';
import { Notes } from './notes.tsx';
import { TellIt } from './tell-it.tsx';
import { type Wait, Waiting } from './waiting.tsx';

type Stage = ({ is: 'running' } & Wait) | ({ is: 'finished' } & Finished);

export function TurnView({ turn, stage }: { turn: Turn; stage: Stage }) {
  const outcomeNote = stage.is === 'finished' ? outcomeNotes[turn.outcome] : undefined;
  const answer = useRef<HTMLDivElement>(null);
  const draft = stage.is === 'running' && stage.running.gated !== null;
  const breaches = useMemo(
    () => turn.gate.flatMap(({ action, falseAlarm, breaches }) => (action === 'marked' && !falseAlarm ? breaches : [])),
    [turn.gate],
  );
  const compared = stage.is === 'finished' ? stage.compared : undefined;
  const compareButton = useRef<HTMLButtonElement>(null);
  const closeComparison = () => {
    post({ type: 'closeComparison' });
    compareButton.current?.focus();
  };
  const lessons = (from: 'question' | 'feedback') =>
    turn.lessons
      .filter((lesson) => (lesson.kind === 'statement') === (from === 'question'))
      .map((lesson) => <LessonNotice key={lesson.id} lesson={lesson} turnId={turn.id} />);
  return (
    <article class="turn" aria-busy={stage.is === 'running'}>
      <section class="question" aria-label="Question">
        <div class="bubble">
          <LongText text={turn.question} />
        </div>
        <Attachments name="Attached" labels={turn.attachments.filter(({ kind }) => kind !== 'excerpt')} />
      </section>
      <div class={compared && 'compared'}>
        <section class="answer" aria-label="Answer">
          {compared && (
            <header class="side-name">
              <h3>Cultivar</h3>
            </header>
          )}
          {lessons('question')}
          <div class={draft ? 'answer-text draft' : 'answer-text'} ref={answer}>
            {turn.text !== '' && (
              <Markdown text={turn.text} turnId={draft ? null : turn.id} breaches={breaches} claims={turn.claims} />
            )}
          </div>
          {draft && turn.text !== '' && <DraftLine rewinds={stage.running.rewinds} />}
          {stage.is === 'running' && turn.text === '' && <Waiting {...stage} />}
          <Notes notes={[...turn.notes, outcomeNote]} />
          {stage.is === 'finished' && (
            <>
              {turn.unknown && <TellIt turn={turn} />}
              <Attachments
                name="Found in the workspace"
                labels={turn.attachments.filter(({ kind }) => kind === 'excerpt')}
              />
              <GateNotes turn={turn} last={stage.last} />
              <CodeOutcomes turn={turn} />
              <UsedMemories memories={turn.memories} />
              {compared?.result && <Advantages result={compared.result} />}
              <AnswerActions turn={turn} {...stage} answer={answer} compareButton={compareButton} />
            </>
          )}
          {lessons('feedback')}
        </section>
        {compared && <PlainAnswer turn={turn} compared={compared} onClose={closeComparison} />}
      </div>
    </article>
  );
}

/** A short list starts unfolded. */
function UsedMemories({ memories }: Pick<Turn, 'memories'>) {
  if (memories.length === 0) return null;
  return (
    <Fold summary={`Used ${counted(memories.length, 'memory', 'memories')}`} open={memories.length <= 3}>
      <ul class="used-memories" aria-label="Memories used">
        {memories.map(({ id, type, text, byAgent }) => (
          <li key={id} title={memoryTypes[type].meaning}>
            <Icon name={memoryTypes[type].icon} />
            <LongText text={byAgent ? `An agent noted: ${text}` : text} limit={200} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}
