// Unseen: keeps a teacher's draft and a student's answers in step with the browser's own copy.
// Whichever of the two was changed later wins, so several tabs can work on one draft.

import "../presenting.js";
import { transactIn } from "./database.js";
import { fetchBack, send } from "./sending.js";

const BASE = "chalkfit-desk";
const tabs = new BroadcastChannel(BASE);
/** @type {{data: Json, setStateValue(name: string, value: unknown): void} | null} */
let current = null;
let [queue, answered] = [Promise.resolve(), ""];

async function reconcile() {
  if (!current) return;
  const { data, setStateValue } = current;
  const kept = await transactIn(BASE, (store) => store.get("desk")).catch(() => undefined);
  const newer = kept?.time > data.time;
  const asked = `${data.ticket} ${newer && kept.time}`;
  if ((newer || data.waiting) && asked !== answered) {
    answered = asked;
    const content = new Blob(newer ? [kept.text, "\n", kept.attachments] : []);
    await send({ ticket: data.ticket, name: "", content, kept: true });
    if (!data.waiting) setStateValue("knock", Math.random());
  } else if (data.time > (kept?.time ?? 0)) {
    const text = new TextDecoder().decode(await fetchBack(data.token, "desk"));
    const { time, version } = JSON.parse(text);
    const same = version === kept?.version;
    const attachments = same ? kept.attachments : await fetchBack(data.token, "attachments");
    await transactIn(BASE, (store) =>
      store.put({ digest: "desk", time, version, text, attachments }),
    );
    tabs.postMessage(time);
  }
}

function soon() {
  const { dataset } = document.documentElement;
  const mine = queue.then(reconcile).catch(() => current?.setStateValue("unkept", true));
  [queue, dataset.desk] = [mine, "keeping"];
  mine.then(() => queue === mine && (dataset.desk = "kept"));
}
tabs.onmessage = soon;

/** @param {NonNullable<typeof current>} component */
export function render(component) {
  current = component;
  soon();
}
