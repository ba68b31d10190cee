// Lessons in how to win. Each is a position with words, and then puzzles on its theme.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { go, replace, toNumber } from "../../lib/route";
import { useStore } from "../../lib/store";
import { Select } from "../../parts/controls";
import { Loading } from "../../parts/Stage";
import { t, tOr } from "../../text";
import { actionName } from "../../text/words";
import { Solving } from "../puzzles/Solving";
import { Topics } from "./Topics";

const lessonRoute = (name: string, step = 0) => `learn/course/${name}${step ? `/${step}` : ""}`;

export function Course({ parts: [name, part] }: { parts: string[] }): JSX.Element {
  const lessons = useCall("course", null, useStore(changes.puzzles)).earlier;
  const lesson = lessons?.find((lesson) => lesson.name === name);
  useEffect(() => {
    const due = lessons?.find((lesson) => !lesson.is_done) ?? lessons?.[0];
    if (due && !lesson) replace(lessonRoute(due.name));
  }, [lessons, lesson]);
  if (!lessons || !lesson) return <Loading />;

  const step = Math.min(toNumber(part) ?? 0, lesson.practice);
  const title = (at: number) => `${at + 1}. ${tOr(`course.${lessons[at]?.name}`, "")}`;
  const at = lessons.indexOf(lesson);
  const values = { key: lesson.keys.map(actionName).join(", "), trap: lesson.trap ?? "" };
  const words = (part: string) => tOr(`course.${lesson.name}.${part}`, "", values);
  const following = lessons[at + 1];
  const [label, next] =
    step < lesson.practice
      ? [t(step === 0 ? "course.practise" : "puzzle.next"), lessonRoute(lesson.name, step + 1)]
      : following
        ? [t("course.next"), lessonRoute(following.name)]
        : [t("course.end"), "puzzles"];
  return (
    <Solving
      key={`${lesson.name} ${step}`}
      shelf={{ from: "lesson", name: lesson.name }}
      index={step}
      title={step === 0 ? title(at) : `${title(at)} · ${step} / ${lesson.practice}`}
      teaching={step === 0 ? [words("before"), words("after")] : undefined}
      next={{ label, go: () => go(next) }}
    >
      <div class="card">
        <Select
          label={t("course.lesson")}
          value={lesson.name}
          options={lessons.map(({ name, is_done }, at) => [
            name,
            title(at) + (is_done ? " ✓" : ""),
          ])}
          onChange={(name) => go(lessonRoute(name))}
        />
        <Topics shown="course" />
      </div>
    </Solving>
  );
}
