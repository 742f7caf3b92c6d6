/** A command line that runs in the foreground. */
export interface Command {
  program: string;
  args: string[];
  env?: Record<string, string>;
  /** The program refuses to run as root. */
  unprivileged?: boolean;
}

export interface ContainerRecipe {
  image: string;
  /** The port inside the container. */
  port: number;
  env?: Record<string, string>;
  command?: string[];
}

/** How to run one kind of server, empty and on loopback. */
export interface ServerKind {
  name: string;
  /** The environment variable that takes the address. */
  variable: string;
  address(port: number): string;
  /** Finds or fetches the program and fills `directory`, which is empty; returns the command that serves. */
  native(port: number, directory: string): Promise<Command>;
  /** Without this the server always runs natively. */
  container?(port: number): ContainerRecipe;
  /** Rejects until the server is ready for work. */
  ping(address: string): Promise<unknown>;
  /** The signal that ends the server at once, as a crash would. SIGKILL by default. */
  crashSignal?: NodeJS.Signals;
}

/** A started server, as plain JSON: any process can kill, restart or remove it. */
export interface Server {
  name: string;
  variable: string;
  address: string;
  port: number;
  host: NativeHost | ContainerHost;
}

export interface NativeHost {
  directory: string;
  command: Command;
  crashSignal: NodeJS.Signals;
}

export interface ContainerHost {
  containerId: string;
}
