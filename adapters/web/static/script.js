"use strict";

// A login link's secret is in its fragment. It leaves the address before it is sent, so the history does not keep it.
const login = document.getElementById("login");
function spendLink() {
  if (!login || location.hash.length < 2) return;
  login.elements.link.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  login.submit();
}
spendLink();
addEventListener("hashchange", spendLink);

const log = document.getElementById("log");
if (log) {
  const say = document.getElementById("say");
  const notice = document.getElementById("notice");
  const toEnd = () => scrollTo(0, document.body.scrollHeight);
  let shown, timer, asked = 0;

  // The server renders the log. It is asked often while a request is under way, and not while the tab is hidden.
  async function refresh() {
    const mine = ++asked;
    clearTimeout(timer);
    try {
      const response = await fetch("/chat/log");
      if (response.status === 401) return location.reload();
      const html = await response.text();
      if (mine !== asked) return;
      if (response.ok && html !== shown) {
        const atEnd = innerHeight + scrollY >= document.body.scrollHeight - 80;
        log.innerHTML = shown = html;
        if (atEnd) toEnd();
      }
      if (notice.textContent === say.dataset.lost) notice.textContent = "";
    } catch {
      notice.textContent = say.dataset.lost;
    }
    if (!document.hidden) timer = setTimeout(refresh, log.querySelector(".working") ? 250 : 2000);
  }

  document.querySelector("main").addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const typed = say.elements.text.value;
    if (form === say && !typed.trim() && !say.elements.file.files.length) return;
    const body = new FormData(form, event.submitter);
    if (form === say) say.reset();
    let taken = false;
    try {
      const response = await fetch("/chat", { method: "POST", body, headers: { Accept: "text/plain" } });
      const plain = response.headers.get("Content-Type").startsWith("text/plain");
      notice.textContent = plain ? await response.text() : say.dataset.lost;
      taken = response.ok;
    } catch {
      notice.textContent = say.dataset.lost;
    }
    if (form === say && !taken) say.elements.text.value ||= typed;
    if (form === say) toEnd();
    refresh();
  });

  say.elements.text.addEventListener("keydown", (event) => {
    // Enter also ends the composing of a Chinese word, which Safari reports only by the key's code.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) {
      event.preventDefault();
      say.requestSubmit();
    }
  });
  say.elements.file.addEventListener("change", () => {
    notice.textContent = [...say.elements.file.files].map((file) => "📎 " + file.name).join("\n");
  });
  document.addEventListener("visibilitychange", refresh);
  toEnd();
  refresh();
}
