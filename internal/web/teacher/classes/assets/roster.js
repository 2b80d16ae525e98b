// This sends a roster as soon as it is chosen or dropped. That only shows what it would do.
const form = document.querySelector("form.drop");
const input = form.querySelector("input[type=file]");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

input.addEventListener("change", () => input.files.length > 0 && form.requestSubmit());

// A file that missed the form would make the browser leave the page, so the whole page takes it.
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  form.classList.remove("over");
  input.files = event.dataTransfer.files;
  form.requestSubmit();
});
