import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Board as BoardView } from "../../api";
import { Board } from "../../board/Board";
import { useReconnections, useView } from "../../lib/calls";
import { call } from "../../lib/connection";
import { go } from "../../lib/route";
import { Button } from "../../parts/controls";
import { Loading, Stage } from "../../parts/Stage";
import { useTurn } from "../../parts/turn";
import { t, tOr } from "../../text";
import { Course } from "./Course";
import { Example } from "./Example";
import { LESSONS } from "./lessons";
import { type Name, TOPICS, Topics } from "./Topics";

export function Learn({ parts: [topic, ...rest] }: { parts: string[] }): JSX.Element {
  const shown = TOPICS.find((known) => known === topic) ?? "freestyle";
  switch (shown) {
    case "course":
      return <Course parts={rest} />;
    case "example":
      return <Example />;
    case "game":
      return <About />;
    default:
      return <Lesson key={shown} name={shown} />;
  }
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
      <div class="card">
        <p>{t("course.about")}</p>
        <a class="button" href="#/learn/course">
          {t("course.start")}
        </a>
      </div>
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
