import type { Opinion } from "../protocol/resources";
import type { Api } from "./api";
import { Store } from "./store";

/** A thread's ratings as the server holds them. Requests take turns, so the last click wins. */
export class Ratings extends Store<{ byRun: ReadonlyMap<string, Opinion | null> }> {
  private queue = Promise.resolve();
  private loading?: Promise<void>;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
  ) {
    super({ byRun: new Map() });
  }

  /** Asks once, or again after a failure. The chat is of use without them, so it shows no error. */
  load(): void {
    this.loading ??= this.inTurn(async () => {
      const { ratings } = await this.api.ratings(this.threadId);
      this.update({ byRun: new Map(ratings.map((rating) => [rating.runId, rating])) });
    }).catch(() => (this.loading = undefined));
  }

  /** No opinion takes the rating back. */
  save(runId: string, opinion: Opinion | null): Promise<void> {
    return this.inTurn(async () => {
      const saved = opinion && (await this.api.rate(this.threadId, runId, opinion));
      if (!saved) await this.api.takeRatingBack(this.threadId, runId);
      this.update({ byRun: new Map(this.get().byRun).set(runId, saved) });
    });
  }

  private inTurn(request: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(request, request));
  }
}
