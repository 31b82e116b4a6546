// Saying a thing to Streamlit again, in case it was not heard.

const AT_WORK = "[data-test-connection-state=CONNECTED][data-test-script-state=running]";

/**
 * Never during a run: each message starts it anew, so one longer than the pause would never end.
 * @param {() => void} say
 * @param {number} pause in milliseconds
 * @returns {number} for `clearInterval`
 */
export function insist(say, pause) {
  return setInterval(() => document.querySelector(AT_WORK) || say(), pause);
}
