import { act, render } from "@testing-library/react";
import { onTestFinished } from "vitest";
import { ChatProvider } from "../src/features/chat/ChatProvider";
import { TurnList } from "../src/features/transcript/TurnList";
import type { AgentEvent } from "../src/protocol/events";
import type { Business } from "../src/protocol/resources";
import { ChatClient } from "../src/runtime/chatClient";
import type { Surroundings } from "../src/runtime/surroundings";
import { numbered } from "./events";
import { scriptNetwork, settle } from "./network";

/** Opens a returning visitor's thread, which holds these events. */
export async function showThread(events: AgentEvent[], surroundings: Surroundings = {}) {
  const network = scriptNetwork();
  localStorage.setItem("deskhand.token", "token");
  localStorage.setItem("deskhand.thread", "thread");
  const client = new ChatClient();
  client.surroundings.update(surroundings);
  onTestFinished(client.start());
  render(
    <ChatProvider client={client} business={{ language: "en" } as Business}>
      <TurnList />
    </ChatProvider>,
  );
  (await network.next(/events/)).stream(numbered(events));
  await act(settle);
  return network;
}
