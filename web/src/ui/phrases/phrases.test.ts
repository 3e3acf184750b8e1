import { afterEach, expect, test } from "vitest";
import { describeError, phrases, setLanguage } from ".";
import { ApiError } from "../../protocol/errors";
import { formatDay } from "../dates";

afterEach(() => setLanguage("en"));

test("the words, the dates and the page's language change together", () => {
  setLanguage("pt-BR");
  expect(phrases.composer.send).toBe("Enviar");
  expect(formatDay("2027-03-01")).toBe("1 de mar. de 2027");
  expect(document.documentElement.lang).toBe("pt-BR");
});

test.each([
  ["pt-BR", "shutting_down", "Estamos reiniciando. Tente de novo em instantes."],
  ["pt-BR", "bad_id", "Algo deu errado do nosso lado."],
  ["en", "shutting_down", "We’re restarting. Try again in a moment."],
  ["en", "bad_id", "The server’s words."],
])("in %s, the refusal %s reads “%s”", (language, code, words) => {
  setLanguage(language);
  expect(describeError(new ApiError(400, "The server’s words.", code))).toBe(words);
});
