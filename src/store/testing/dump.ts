import { openDB } from 'idb';

interface TableDump {
  name: string;
  keyPath: string | string[] | null;
  indexes: { name: string; keyPath: string | string[]; multiEntry: boolean }[];
  rows: [key: IDBValidKey, value: unknown][];
}

interface DatabaseDump {
  name: string;
  version: number;
  tables: TableDump[];
}

async function dumpDatabase(name: string): Promise<DatabaseDump> {
  const db = await openDB(name);
  const tables = [...db.objectStoreNames].map(async (table): Promise<TableDump> => {
    const { store } = db.transaction(table);
    const indexes = [...store.indexNames].map((index) => {
      const { keyPath, multiEntry } = store.index(index);
      return { name: index, keyPath, multiEntry };
    });
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return { name: table, keyPath: store.keyPath, indexes, rows: keys.map((key, at) => [key, values[at]]) };
  });
  return { name, version: db.version, tables: await Promise.all(tables).finally(() => db.close()) };
}

/** Every database as JSON, with bytes as `{"base64": …}`, or as `{"latin1": …}` to search them for words. */
export async function dumpDatabases(encoding: 'base64' | 'latin1' = 'base64') {
  const dumps = await Promise.all((await indexedDB.databases()).map(({ name = '' }) => dumpDatabase(name)));
  return JSON.stringify(dumps, (_key, value) =>
    value instanceof Uint8Array ? { [encoding]: Buffer.from(value).toString(encoding) } : value,
  );
}

export async function loadDatabases(json: string) {
  const dumps: DatabaseDump[] = JSON.parse(json, (_key, value) =>
    typeof value?.base64 === 'string' ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value,
  );
  for (const { name, version, tables } of dumps) {
    const db = await openDB(name, version, {
      upgrade(created) {
        for (const { name: table, keyPath, indexes, rows } of tables) {
          const store = created.createObjectStore(table, { keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
          for (const [key, value] of rows) void store.put(value, keyPath === null ? key : undefined);
        }
      },
    });
    db.close();
  }
}
