import type { ExtractionOptions, KeywordDocument } from '@keytruss/core';
import type { Explanation } from '@keytruss/core/explain';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { MAX_BODY_BYTES } from '../src/limits.ts';
import type { Upload } from '../src/read-upload.ts';
import { call, type Problem, ProblemNotice } from './client.tsx';
import { ExplanationView } from './explanation-view.tsx';
import { OptionsForm } from './options-form.tsx';
import { RecordStepper } from './record-stepper.tsx';
import { SAMPLE } from './sample.ts';

type Draft = Partial<KeywordDocument>;

const TYPING_PAUSE_MS = 120;
/** A text that keeps this much of its start or its end was edited, not replaced. */
const EDGE_LENGTH = 20;

/** The last explanation stays up while the next is on its way. */
function useExplanation(draft: Draft, options: ExtractionOptions): { explanation?: Explanation; problem?: Problem } {
  const [state, setState] = useState<ReturnType<typeof useExplanation>>({});
  useEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    const timer = setTimeout(() => {
      call<Explanation>('v1/explain', { method: 'POST', body: JSON.stringify({ ...draft, options }), signal }).then(
        (explanation) => setState({ explanation }),
        (problem) => signal.aborted || setState({ problem }),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [draft, options]);
  return state;
}

/** Hears of a file that is dropped anywhere on the page. Dragged text is left to the browser. */
function useFileDrop(onFile: (file?: File) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onFile(event.dataTransfer.files[0]);
    };
    addEventListener('dragover', take);
    addEventListener('drop', take);
  }, []);
}

export function Explorer({ defaults }: { defaults: ExtractionOptions }): VNode {
  const [draft, setDraft] = useState(SAMPLE);
  const [options, setOptions] = useState(defaults);
  const [file, setFile] = useState<Upload & { place: number }>();
  const [fileProblem, setFileProblem] = useState<Problem>();
  const picker = useRef<HTMLInputElement>(null);
  const { explanation, problem } = useExplanation(draft, options);

  function show(upload: Upload, place: number): void {
    setFile({ ...upload, place });
    setDraft(upload.documents[place]);
  }

  function open(chosen?: File): void {
    if (!chosen) return;
    setFileProblem(undefined);
    // Only a file's first records are shown, so its start is enough.
    const init = { method: 'POST', body: chosen.slice(0, MAX_BODY_BYTES) };
    call<Upload>(`v1/records?name=${encodeURIComponent(chosen.name)}`, init).then(
      (upload) => show(upload, 0),
      setFileProblem,
    );
  }
  useFileDrop(open);

  /** Edited, it is no longer the record whose keywords are known. Text pasted over the sample sheds its title too. */
  function edit(field: 'title' | 'text', { value }: { value: string }): void {
    const { title, text = '' } = draft;
    const isReplaced = !value.startsWith(text.slice(0, EDGE_LENGTH)) && !value.endsWith(text.slice(-EDGE_LENGTH));
    setDraft({ title: isReplaced && title === SAMPLE.title ? '' : title, text, [field]: value });
    setFileProblem(undefined);
  }

  return (
    <>
      <section class="card source" aria-label="Document and options">
        <div class="draft">
          <input
            aria-label="Title"
            placeholder="Title"
            value={draft.title ?? ''}
            onInput={(event) => edit('title', event.currentTarget)}
          />
          <textarea
            aria-label="Text"
            placeholder="Paste a text"
            value={draft.text ?? ''}
            onInput={(event) => edit('text', event.currentTarget)}
          />
          <div class="row">
            <button type="button" onClick={() => picker.current?.click()}>
              Open a file…
            </button>
            <input
              ref={picker}
              type="file"
              hidden
              onChange={({ currentTarget }) => {
                open(currentTarget.files?.[0]);
                currentTarget.value = '';
              }}
            />
            {file ? (
              <RecordStepper
                place={file.place}
                count={file.documents.length}
                id={file.documents[file.place].id}
                onStep={(place) => show(file, place)}
              />
            ) : (
              <span class="muted">or drop one here: PubMed XML, MEDLINE, RIS, CSV or JSON Lines</span>
            )}
          </div>
        </div>
        <OptionsForm options={options} onChange={setOptions} />
      </section>
      {file?.notes.map((note) => (
        <p class="notice">{note}</p>
      ))}
      <ProblemNotice problem={fileProblem ?? problem} />
      {explanation && <ExplanationView explanation={explanation} />}
    </>
  );
}
