import type { JSX } from "preact";
import { go } from "../../lib/route";
import { Select } from "../../parts/controls";
import { t, tOr } from "../../text";
import { LESSONS } from "./lessons";

export type Name = keyof typeof LESSONS;

export const TOPICS = ["course", ...(Object.keys(LESSONS) as Name[]), "example", "game"] as const;

type Topic = (typeof TOPICS)[number];

function title(topic: Topic): string {
  return tOr(`rules.${topic}`, tOr(`opening.${topic}`, tOr(`learn.${topic}`, topic)));
}

export function Topics({ shown }: { shown: Topic }): JSX.Element {
  return (
    <Select
      label={t("learn.topics")}
      value={shown}
      options={TOPICS.map((topic) => [topic, title(topic)])}
      onChange={(topic) => go(`learn/${topic}`)}
    />
  );
}
