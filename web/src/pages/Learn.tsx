import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board as BoardView } from "../api";
import { Board } from "../board/Board";
import { useCall, useReconnections, useView } from "../lib/calls";
import { call } from "../lib/connection";
import { openPosition } from "../lib/place";
import { go } from "../lib/route";
import { USUAL_TERMS } from "../lib/settings";
import { Button, Segments, Select } from "../parts/controls";
import { Loading, Stage } from "../parts/Stage";
import { type Step, Stepper } from "../parts/Stepper";
import { useTurn } from "../parts/turn";
import { t, tOr } from "../text";
import { EXAMPLE, LESSONS } from "./lessons";

type Name = keyof typeof LESSONS;

const TOPICS = [...(Object.keys(LESSONS) as Name[]), "example", "game"] as const;

type Topic = (typeof TOPICS)[number];

function title(topic: Topic): string {
  return tOr(`rules.${topic}`, tOr(`opening.${topic}`, tOr(`learn.${topic}`, topic)));
}

export function Learn({ topic }: { topic: string }): JSX.Element {
  const shown = TOPICS.find((known) => known === topic) ?? "freestyle";
  return shown === "game" ? (
    <About />
  ) : shown === "example" ? (
    <Example />
  ) : (
    <Lesson key={shown} name={shown} />
  );
}

function Topics({ shown }: { shown: Topic }): JSX.Element {
  return (
    <Select
      label={t("learn.topics")}
      value={shown}
      options={TOPICS.map((topic) => [topic, title(topic)])}
      onChange={(topic) => go(`learn/${topic}`)}
    />
  );
}

function Lesson({ name }: { name: Name }): JSX.Element {
  const [board, enqueue] = useView<BoardView>();
  const restart = () => enqueue(() => call("look", { position: LESSONS[name], action: null }));
  useEffect(() => void restart(), [useReconnections()]);
  const play = (action: string) =>
    enqueue((board) => board && call("look", { position: board.position, action }));
  const turn = useTurn(board, play, { actor: t(board?.actor ? "play.second" : "play.first") });
  if (!board) return <Loading />;
  return (
    <Stage
      board={<Board board={board} {...turn.clicks} />}
      toolbar={
        <>
          <Button onClick={restart}>{t("restart")}</Button>
          <Button kind="primary" onClick={() => go(`learn/${TOPICS[TOPICS.indexOf(name) + 1]}`)}>
            {t("library.older")}
          </Button>
        </>
      }
    >
      <article class="card">
        <Topics shown={name} />
        <p>{tOr(`summary.${name}`, "")}</p>
        <p>{t(`lesson.${name}`)}</p>
        {turn.prompt}
      </article>
    </Stage>
  );
}

function Example(): JSX.Element {
  const [line, setLine] = useState(0);
  const [shown, setShown] = useState(EXAMPLE.start.length);
  const all = [...EXAMPLE.start, ...(EXAMPLE.lines[line] ?? [])];
  const count = Math.min(shown, all.length);
  const position = (count: number) => ({
    terms: USUAL_TERMS,
    start: "",
    moves: all.slice(0, count).join(" "),
  });
  const board = useCall("look", { position: position(count), action: null }).earlier;
  const turn = useTurn(board, undefined);
  const chooseLine = (next: number) => {
    setLine(next);
    setShown(EXAMPLE.start.length + 1);
  };
  const counts = {
    first: 0,
    back: count - 1,
    next: count + 1,
    last: all.length,
    above: count,
    below: count,
  };
  const step = (step: Step) => setShown(Math.max(0, counts[step]));
  if (!board) return <Loading />;
  return (
    <Stage
      board={<Board board={board} />}
      toolbar={
        <>
          <span class="counter">{`${count} / ${all.length}`}</span>
          <Stepper onStep={step} />
        </>
      }
    >
      <article class="card">
        <Topics shown="example" />
        <p>{t("example.about")}</p>
        <p>{t("example.lines")}</p>
        <Segments
          label={t("example.line")}
          value={line}
          options={EXAMPLE.lines.map((moves, index) => [index, `22. ${moves[0]}`])}
          onChange={chooseLine}
        />
        {turn.prompt}
        <Button onClick={() => openPosition(position(all.length), "review")}>
          {t("review.start")}
        </Button>
      </article>
    </Stage>
  );
}

function About(): JSX.Element {
  return (
    <article class="card prose">
      <Topics shown="game" />
      {(["names", "championships", "proved"] as const).map((part) => (
        <section key={part}>
          <h2>{t(`game.${part}`)}</h2>
          <p>{t(`game.${part}.text`)}</p>
        </section>
      ))}
      <a class="button primary" href="#/proof">
        {t("proof.beat")}
      </a>
    </article>
  );
}
