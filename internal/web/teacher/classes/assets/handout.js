// The slips are the answer to a form. Reloading must not send it again, which could replace the passes just printed.
history.replaceState(null, "", document.querySelector("[data-reload]").dataset.reload);
