import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { openText, upload } from "./lib/files";
import { STUDY_PATHS } from "./lib/place";
import { route, split, toNumber } from "./lib/route";
import { places } from "./lib/settings";
import { useStore } from "./lib/store";
import { sendWhenConnected } from "./lib/unsent";
import { Learn } from "./pages/learn/Learn";
import { Library } from "./pages/library/Library";
import { ProofWalk, proofId } from "./pages/ProofWalk";
import { Play } from "./pages/play/Play";
import { Puzzles } from "./pages/puzzles/Puzzles";
import { StudyPage } from "./pages/study/Study";
import { Frame, show, useLooks } from "./parts/Frame";
import { isTyping } from "./parts/Stepper";
import { t } from "./text";

const SECTIONS = ["play", "study", "puzzles", "proof", "library", "learn"] as const;

type Section = (typeof SECTIONS)[number];

function Page({ section, parts }: { section: Section; parts: string[] }): JSX.Element {
  const number = toNumber(parts[1]);
  switch (section) {
    case "play":
      return <Play key={number} id={number} />;
    case "study":
      return <StudyPage />;
    case "puzzles":
      return <Puzzles />;
    case "proof":
      return (
        <ProofWalk
          key={proofId(parts[1])}
          proof={proofId(parts[1])}
          defences={parts[2]?.split(",").filter(Boolean) ?? []}
        />
      );
    case "library":
      return <Library />;
    case "learn":
      return <Learn parts={parts.slice(1)} />;
  }
}

function App(): JSX.Element {
  useLooks();
  const here = useStore(route);
  const { parts } = split(here);
  const [name = ""] = parts;
  const section = STUDY_PATHS.includes(name)
    ? "study"
    : (SECTIONS.find((known) => known === name) ?? "play");
  useEffect(() => {
    // Only the built-in proofs are a section.
    if (section !== "proof") places.set({ ...places.value, [section]: here });
  }, [here]);
  useEffect(() => {
    document.onpaste = (event) => {
      const text = event.clipboardData?.getData("text");
      if (text && !isTyping(event)) void openText(text);
    };
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void upload(files, section !== "library");
    };
  }, [section]);
  const links = SECTIONS.map((known) => ({
    text: t(`section.${known}`),
    route: known === section ? here : places.value[known] || known,
    isCurrent: known === section,
  }));
  return (
    <Frame links={links} title={t(`section.${section}`)}>
      <Page section={section} parts={parts} />
    </Frame>
  );
}

export async function startApp(): Promise<void> {
  await show(<App />);
  sendWhenConnected();
}
