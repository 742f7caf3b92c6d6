import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

interface Answer {
  status: number;
  body: string;
}

/** Answers a call, by `forward`ing its body to the real server or not. No answer drops the connection. */
type Fault = (
  call: IncomingMessage,
  body: string,
  forward: (body: string) => Promise<Answer>,
) => Promise<Answer | undefined>;

/** For tests: a TLS front for a real search server, which injects faults. */
export async function startSearchProxy(
  searchUrl: string,
  fault: Fault,
): Promise<{ url: string; searchCa: string } & { stop(): void }> {
  const folder = mkdtempSync(join(tmpdir(), 'keytruss-tls-'));
  const [keyFile, searchCa] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const files = ['-keyout', keyFile, '-out', searchCa];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files], { stdio: 'ignore' });

  const url = new URL(searchUrl.replace('+http:', '+https:'));
  const upstream = `http://${url.host}`;
  const server = createServer({ key: readFileSync(keyFile), cert: readFileSync(searchCa) }, (call, response) => {
    const forward = async (body: string): Promise<Answer> => {
      const headers = { ...call.headers, 'content-length': Buffer.byteLength(body) };
      const [reply] = await once(request(upstream + call.url, { method: call.method, headers }).end(body), 'response');
      return { status: reply.statusCode, body: await text(reply) };
    };
    void text(call)
      .then((body) => fault(call, body, forward))
      .then((answer) => (answer ? response.writeHead(answer.status).end(answer.body) : response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);
  return {
    url: url.href,
    searchCa,
    stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
