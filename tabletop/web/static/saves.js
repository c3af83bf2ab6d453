// Python's folder of autosaves, kept in the browser's database one file at a time.
// Pyodide's own IDBFS copies the whole folder, so one tab would delete another's games.

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

// Fills the folder, and returns the function that stores what has changed in it since.
// That promises true once the database has it all, or false.
export async function keepSaves(FS, folder, databaseName = "tabletop") {
  const stamp = (name) => (({ ino, mtime }) => `${ino} ${+mtime}`)(FS.stat(`${folder}/${name}`));
  const stored = new Map();
  let database;
  FS.mkdirTree(folder);
  try {
    const opening = indexedDB.open(databaseName);
    opening.onupgradeneeded = () => opening.result.createObjectStore("saves", { keyPath: "name" });
    database = await done(opening);
    for (const { name, bytes, time } of await done(database.transaction("saves").objectStore("saves").getAll())) {
      FS.writeFile(`${folder}/${name}`, bytes);
      FS.utime(`${folder}/${name}`, time, time);
      stored.set(name, stamp(name));
    }
  } catch (error) {
    console.error(error); // the first save will say so
  }

  let last = Promise.resolve();

  async function store() {
    const names = FS.readdir(folder).filter((name) => name.endsWith(".json"));
    const changed = names.filter((name) => stored.get(name) !== stamp(name));
    const gone = [...stored.keys()].filter((name) => !names.includes(name));
    if (!changed.length && !gone.length) return Boolean(database);
    try {
      const transaction = database.transaction("saves", "readwrite");
      const saves = transaction.objectStore("saves");
      for (const name of gone) saves.delete(name), stored.delete(name);
      for (const name of changed) {
        saves.put({ name, bytes: FS.readFile(`${folder}/${name}`), time: +FS.stat(`${folder}/${name}`).mtime });
        stored.set(name, stamp(name));
      }
      await done(transaction);
      return true;
    } catch {
      changed.forEach((name) => stored.delete(name));
      return false;
    }
  }
  return () => (last = last.then(store));
}

// The same for the course. JupyterLite keeps /drive itself only if it has a service worker, which a
// page on plain http never has. Where it does, it mounts its own /drive over this one.
export async function keepCourseSaves(FS, folder) {
  const saveChanges = await keepSaves(FS, folder, "tabletop course");
  const drive = FS.lookupPath("/drive").node;

  async function flush() {
    if (FS.isMountpoint(drive)) return;
    const isKept = await saveChanges();
    FS.chmod(folder, isKept ? 0o777 : 0o555); // so that the table says when it is not saved
    if (!isKept) setTimeout(flush, 5000);
  }

  for (const change of ["rename", "unlink"]) {
    const usual = FS[change];
    FS[change] = (path, ...rest) => {
      if (path.startsWith(folder)) queueMicrotask(flush);
      return usual.call(FS, path, ...rest);
    };
  }
  await flush();
}
