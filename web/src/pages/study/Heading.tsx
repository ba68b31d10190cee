import type { JSX } from "preact";
import type { StudyView } from "../../api";
import { SCORES } from "../../parts/GameRow";
import { t } from "../../text";
import { boardName } from "../../text/words";

/** What a study is of: its title, its players and result, its event and date, and its terms. */
export function Heading({ view: { title, facts, board } }: { view: StudyView }): JSX.Element {
  const { players, event, round, date, result } = facts;
  const names = players.some(Boolean) && players.map((name) => name || "?").join(" – ");
  const occasion = [names && title, event, round && t("study.round", { n: round }), date];
  return (
    <div class="facts">
      {(names || title || SCORES[result]) && (
        <p class="names">
          <span>{names || title}</span> <span class="score">{SCORES[result]}</span>
        </p>
      )}
      <p class="aside">{[...occasion, boardName(board)].filter(Boolean).join(" · ")}</p>
    </div>
  );
}
