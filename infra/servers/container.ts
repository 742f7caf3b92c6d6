import { GenericContainer, getContainerRuntimeClient, Wait } from 'testcontainers';
import type { ContainerHost, ContainerRecipe } from './server-kind.ts';

/** Testcontainers publishes ports on every interface; these servers have no passwords. */
class LoopbackContainer extends GenericContainer {
  withLoopbackPort(inside: number, outside: number): this {
    this.withExposedPorts({ container: inside, host: outside });
    this.hostConfig.PortBindings = { [`${inside}/tcp`]: [{ HostIp: '127.0.0.1', HostPort: String(outside) }] };
    return this;
  }
}

export function dockerAnswers(): Promise<boolean> {
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

export async function startContainer(recipe: ContainerRecipe, port: number): Promise<ContainerHost> {
  const container = new LoopbackContainer(recipe.image)
    .withLoopbackPort(recipe.port, port)
    .withEnvironment(recipe.env ?? {})
    .withWaitStrategy(Wait.forListeningPorts())
    .withStartupTimeout(180_000)
    // A reusable container outlives the process that started it. Its port makes it unique, so none is really reused.
    .withReuse();
  if (recipe.command) container.withCommand(recipe.command);
  return { containerId: (await container.start()).getId() };
}

export async function controlContainer(host: ContainerHost, action: 'kill' | 'start' | 'remove'): Promise<void> {
  const container = (await getContainerRuntimeClient()).container.getById(host.containerId);
  await (action === 'remove' ? container.remove({ force: true, v: true }) : container[action]());
}
