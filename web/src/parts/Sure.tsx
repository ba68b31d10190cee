import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./controls";

const ARMED_MILLISECONDS = 5000;

/** A button that asks again, and forgets the question after a while. */
export function Sure({
  text,
  question,
  disabled = false,
  onSure,
}: {
  text: string;
  question: string;
  disabled?: boolean;
  onSure: () => Promise<unknown>;
}): JSX.Element {
  const [isArmed, setIsArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsArmed(false), ARMED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isArmed]);
  const click = () => {
    setIsArmed(!isArmed);
    return isArmed && onSure();
  };
  return (
    <Button kind={isArmed ? "danger" : ""} disabled={disabled} onClick={click}>
      {isArmed ? question : text}
    </Button>
  );
}
