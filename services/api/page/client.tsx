import type { VNode } from 'preact';
import type { Failure } from '../src/refusal.ts';

export type Problem = Pick<Error, 'message'> & { code?: Failure['error']['code'] };

const TOKEN_KEY = 'keytruss-token';

/** Calls the page's own server. Rejects with a `Problem`. */
export async function call<Value>(path: string, init: RequestInit = {}): Promise<Value> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new Error('the server does not answer; is keytruss serve still running?');
  });
  const body = await response.json();
  if (response.ok) return body;
  throw Object.assign(new Error(), (body as Failure).error);
}

function saveToken(event: SubmitEvent): void {
  event.preventDefault();
  sessionStorage.setItem(TOKEN_KEY, new FormData(event.target as HTMLFormElement).get('token') as string);
  location.reload();
}

/** Says what went wrong; or, if that is a missing token, asks for it. */
export function ProblemNotice({ problem }: { problem?: Problem }): VNode | null {
  if (!problem) return null;
  if (problem.code !== 'UNAUTHORIZED') {
    return (
      <p class="notice problem" role="alert">
        {problem.message}
      </p>
    );
  }
  return (
    <form class="notice row" onSubmit={saveToken}>
      <label class="row">
        This server needs its token
        <input name="token" type="password" pattern="[ -~]+" required />
      </label>
      <button type="submit">Use it</button>
    </form>
  );
}
