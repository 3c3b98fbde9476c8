// Gives the files that are dropped on a zone or chosen in it, as {name, file}. A name has the file's folders.

export function onFiles(zone, take) {
  const deliver = (files) => files.length > 0 && take(files);
  for (const input of zone.querySelectorAll("input[type=file]")) {
    input.addEventListener("change", () => {
      deliver([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
      // Otherwise the same file could not be chosen again after it is corrected.
      input.value = "";
    });
  }
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async ({ dataTransfer }) => {
    zone.classList.remove("over");
    const items = [...dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : { name: file.name, file };
    });
    deliver((await Promise.all(found)).flat());
  });
}

async function filesIn(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length;) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

export function formOf(files) {
  const form = new FormData();
  for (const { name, file } of files) form.append("file", file, name);
  return form;
}

// A file that misses the zones would otherwise open in place of the page.
for (const kind of ["dragover", "drop"]) {
  addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
