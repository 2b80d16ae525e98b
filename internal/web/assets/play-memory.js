// Who is playing. The tab always knows; the browser, only while asked to,
// since the next class uses the same machine.

const remember = document.getElementById("remember");

export function token() {
  return sessionStorage.token ?? localStorage.token ?? "";
}

// keepToken takes "" where the player has logged out.
export function keepToken(value) {
  if (!value && token()) {
    remember.checked = false;
    localStorage.removeItem("token");
  }
  if (!value) return sessionStorage.removeItem("token");
  sessionStorage.token = value;
  if (remember.checked) localStorage.token = value;
}

remember.checked = Boolean(token()) && localStorage.token === token();
remember.addEventListener("change", () => {
  if (!remember.checked) localStorage.removeItem("token");
  else if (token()) localStorage.token = token();
});

// A tab must not bring back a player whom another tab has forgotten.
addEventListener("storage", () => {
  if (!localStorage.token) remember.checked = false;
});
