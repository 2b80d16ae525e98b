// Saves the player's login token. It is always saved for this tab, in sessionStorage.
// It is saved for the whole browser, in localStorage, only while "Remember me" is
// ticked, because the next class will use the same computer.

const remember = document.getElementById("remember");

export function token() {
  return sessionStorage.token ?? localStorage.token ?? "";
}

// keepToken saves the token. An empty value means that the player has logged out.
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

// If another tab removes the saved token, untick the box so that this tab does not save it again.
addEventListener("storage", () => {
  if (!localStorage.token) remember.checked = false;
});
