import type { Message } from "@ag-ui/core";

/** A working copy of a thread's messages, so that a batch of events copies them only once. */
export class MessageList {
  private messages: Message[];
  /** Made on demand: a batch that only adds to the newest message never needs it. */
  private positions?: Map<string, number>;

  constructor(messages: readonly Message[]) {
    this.messages = messages.slice();
  }

  get all(): readonly Message[] {
    return this.messages;
  }

  has(id: string): boolean {
    return this.positionOf(id) !== undefined;
  }

  addIfNew(message: Message, position = this.messages.length): void {
    if (this.has(message.id)) return;
    this.messages.splice(position, 0, message);
    const moved = this.messages.slice(position);
    moved.forEach(({ id }, offset) => this.positions?.set(id, position + offset));
  }

  change(id: string, edit: (message: Message) => Message): void {
    const position = this.positionOf(id) ?? -1;
    const message = this.messages[position];
    if (message) this.messages[position] = edit(message);
  }

  clear(): void {
    this.messages = [];
    this.positions = undefined;
  }

  private positionOf(id: string): number | undefined {
    if (this.messages.at(-1)?.id === id) return this.messages.length - 1;
    this.positions ??= new Map(this.messages.map((message, position) => [message.id, position]));
    return this.positions.get(id);
  }
}
