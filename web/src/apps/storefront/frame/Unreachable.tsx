import { CloudOff } from "lucide-react";

export function Unreachable() {
  return (
    <main className="empty">
      <CloudOff />
      <h1>The shop didn’t load</h1>
      <p>Check your connection, and that the server is running.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  );
}
