import { useId, useState } from "react";
import type { Rehearsal } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { Button } from "../../ui/console/Button";
import { Problem } from "../../ui/console/Problem";
import { useTask } from "../../ui/useTask";
import { RehearsalView } from "./RehearsalView";

export function TryQuestion() {
  const id = useId();
  const task = useTask();
  const [question, setQuestion] = useState("");
  const [rehearsal, setRehearsal] = useState<Rehearsal>();

  async function ask() {
    setRehearsal(undefined);
    setRehearsal(await api.post<Rehearsal>("/rehearsals", { question }));
  }
  return (
    <form
      className="panel try-question"
      onSubmit={(event) => {
        event.preventDefault();
        if (question.trim()) task.run(ask);
      }}
    >
      <div className="row">
        <label htmlFor={id}>Try a question</label>
        <input
          id={id}
          className="input"
          placeholder="Ask as a shopper would. Nothing is stored or counted."
          autoComplete="off"
          required
          value={question}
          onChange={({ target }) => setQuestion(target.value)}
        />
        <Button type="submit" isBusy={task.isBusy}>
          Ask
        </Button>
      </div>
      <div aria-live="polite">
        <Problem error={task.error} />
        {rehearsal && <RehearsalView rehearsal={rehearsal} />}
      </div>
    </form>
  );
}
