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
  const stamp = (name) => (({ ino, mtime, size }) => `${ino} ${+mtime} ${size}`)(FS.stat(`${folder}/${name}`));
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
    const names = FS.readdir(folder).filter((name) => !name.endsWith(".part") && FS.isFile(FS.stat(`${folder}/${name}`).mode));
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

// The same for the course: its games, and the files that cells write. JupyterLite keeps those itself
// only if it has a service worker, which plain http never gives. Then it mounts a /drive over ours.
export async function keepCourseFiles(FS, saves) {
  const home = FS.cwd();
  const keepGames = await keepSaves(FS, saves, "tabletop course");
  const keepHome = await keepSaves(FS, home, "tabletop course files");
  const drive = FS.lookupPath("/drive").node;
  let due;

  async function flush() {
    due = null;
    if (FS.isMountpoint(drive)) return;
    const [isKept] = await Promise.all([keepGames(), keepHome()]);
    FS.chmod(saves, isKept ? 0o777 : 0o555); // so that the table says when it is not saved
    if (!isKept) due ??= setTimeout(flush, 5000);
  }

  for (const change of ["rename", "unlink", "write"]) {
    const usual = FS[change];
    FS[change] = (file, ...rest) => {
      if (!file.tty) due ??= setTimeout(flush);
      return usual.call(FS, file, ...rest);
    };
  }
  await flush();
}
