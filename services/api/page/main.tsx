import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PageData } from '../src/render-page.ts';
import { Explorer } from './explorer.tsx';
import { PipelineView } from './pipeline-view.tsx';
import { SavedExplorer } from './saved-explorer.tsx';

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash;
}

function Page({ data }: { data: PageData }): VNode {
  const hasPipeline = 'hasPipeline' in data && data.hasPipeline;
  const showsPipeline = useHash() === '#pipeline' && hasPipeline;
  return (
    <>
      <header class="masthead">
        <h1>
          <svg viewBox="0 0 28 20" aria-hidden="true">
            <path d="M2 17 8 3l6 14 6-14 6 14zM8 3h12" />
          </svg>
          Keytruss
        </h1>
        {hasPipeline && (
          <nav aria-label="Views">
            <a href="#explain" aria-current={showsPipeline ? undefined : 'page'}>
              Explain
            </a>
            <a href="#pipeline" aria-current={showsPipeline ? 'page' : undefined}>
              Pipeline
            </a>
          </nav>
        )}
        {'defaults' in data && (
          <a class="aside" href="openapi.json">
            OpenAPI
          </a>
        )}
      </header>
      <main>
        {/* Hidden rather than removed, so that the text is still there on return. */}
        <div class="stack" hidden={showsPipeline}>
          {'saved' in data ? <SavedExplorer explanations={data.saved} /> : <Explorer defaults={data.defaults} />}
        </div>
        {showsPipeline && <PipelineView />}
      </main>
    </>
  );
}

const root = document.body.appendChild(document.createElement('div'));
render(<Page data={JSON.parse(document.getElementById('data')?.textContent ?? '')} />, root);
