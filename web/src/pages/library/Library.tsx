import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Own } from "../../api";
import { useCall } from "../../lib/calls";
import { changes } from "../../lib/changes";
import { call, carrier } from "../../lib/connection";
import { saveAs } from "../../lib/files";
import { complain, notify } from "../../lib/notices";
import { placeRoute } from "../../lib/place";
import { go } from "../../lib/route";
import { useStore } from "../../lib/store";
import { Button, FileButton } from "../../parts/controls";
import { Confirm } from "../../parts/dialogs";
import { language, t } from "../../text";
import { GameList } from "./GameList";
import { Games } from "./Games";

/** It is held in memory three times over while it is checked. */
const MOST_LIBRARY_MIB = 512;

export function Library(): JSX.Element {
  return (
    <div class="library">
      <div class="side">
        <Shelf />
        {carrier.kind === "site" && <LibraryFile />}
      </div>
      <Games />
    </div>
  );
}

function Shelf(): JSX.Element {
  const [page, setPage] = useState(0);
  const shelf = useCall("shelf", { page }, useStore(changes.shelf)).earlier;
  const row = ({ entry, is_game, changed }: Own) => ({
    entry: {
      ...entry,
      title: entry.title || (is_game ? "" : t("library.study")),
      date: new Date(1000 * changed).toLocaleDateString(language()),
    },
    onOpen: () =>
      go(is_game ? `play/${entry.id}` : placeRoute({ source: { from: "study", id: entry.id } })),
  });
  return (
    <section class="card own">
      <h2>{t("library.own")}</h2>
      {shelf?.items.length === 0 && page === 0 && <p class="aside">{t("library.own.none")}</p>}
      <GameList
        rows={shelf?.items.map(row) ?? []}
        page={page}
        hasMore={shelf?.has_more}
        onPage={setPage}
        onRemove={(own) => call("remove", { own, games: [] })}
      />
    </section>
  );
}

/** Where the browser keeps the library, this is the only way to its file. */
function LibraryFile(): JSX.Element {
  const [brought, setBrought] = useState<File>();
  const download = () =>
    call("libraryFile", null).then((file) => saveAs("library.db", file), complain);
  const bring = ([file]: File[]) => {
    if (!file || file.size <= MOST_LIBRARY_MIB << 20) return setBrought(file);
    notify({ text: `${file.name}: ${t("cause.too-large")}`, isError: true });
  };
  const restore = async (file: File) =>
    call("replaceLibrary", new Uint8Array(await file.arrayBuffer())).then(
      () => notify({ text: t("library.restored") }),
      complain,
    );
  return (
    <section class="card">
      <h2>{t("library.file")}</h2>
      <p class="aside">{t("library.file.about")}</p>
      <div class="buttons">
        <Button onClick={download}>{t("library.download")}</Button>
        <FileButton label={t("library.restore")} multiple={false} onFiles={bring} />
      </div>
      {brought && (
        <Confirm
          title={t("library.replace")}
          question={t("library.restoreSure", { name: brought.name })}
          onConfirm={() => restore(brought)}
          onClose={() => setBrought(undefined)}
        />
      )}
    </section>
  );
}
