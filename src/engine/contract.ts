// All that the page knows of the engine. `EngineApi` has its methods, as the features define them; the rest
// names what they take and return. Types only, so that none of the engine's code can reach the page's script.

export type { DateCounts } from '../catalogue/calendar.ts';
export type { CardSection, Outline, Scope } from '../catalogue/cards.ts';
export type { Facet, Facets, PlaceFacet } from '../catalogue/facets.ts';
export type { Mention, MentionPeriod } from '../catalogue/mentions.ts';
export type { NameChange } from '../catalogue/name-edits.ts';
export type { PhotoMonth } from '../catalogue/photos.ts';

export type { Citation } from '../diary/citation.ts';
export type { ColumnRole, DayOrder, InputFile, OrderQuestion, TableGuess } from '../formats/types.ts';
export type { Proposal } from '../knowledge/evidence.ts';
export type { Gap } from '../knowledge/gaps.ts';
export type { Chip } from '../language/reading.ts';
export type { OfferedPack, PackName } from '../models/registry.ts';
export type { Backend, BackendChoice, DeviceTest, PackStatus } from '../models/status.ts';
export type { Answer, CountAnswer, DateAnswer, WordsAnswer } from '../search/answers/types.ts';
export type { Hit, Mark, PartialMatch, SearchResponse } from '../search/types.ts';
export type { CollectionName } from '../store/record-schemas.ts';
export type { LockState, SaveOutcome, TrashedMemory } from '../store/types.ts';
export type { BackupStatus, FolderStatus } from './features/backup/api.ts';
export type { Folder } from './features/backup/folder-access.ts';
export type { RestoreReport } from './features/backup/restore.ts';
export type { BackupPreview } from './features/backup/transfers.ts';
export type { Around, CalendarMatches } from './features/browse/lists.ts';
export type { LoadedCard } from './features/browse/loaded-cards.ts';
export type { NamePage } from './features/browse/names.ts';
export type { WallPhoto } from './features/browse/photos.ts';
export type { ExportFormat } from './features/export/export-files.ts';
export type { ShownPage } from './features/files/pdf/shown-pdf.ts';
export type { PastImport } from './features/import/api.ts';
export type { ImportOptions, ImportOutcome } from './features/import/importer.ts';
export type { Example, ImportPreview, Remarks } from './features/import/preview.ts';
export type { UndoOutcome } from './features/import/undo.ts';
export type { LinkedFolder } from './features/linked/api.ts';
export type { Destination } from './features/linked/links.ts';
export type { FolderSource } from './features/linked/listing.ts';
export type { PackOffering, PackStatuses } from './features/packs/api.ts';
export type { TaughtFact } from './features/teach/facts.ts';
export type { LogLine } from './features/teach/log.ts';
export type { Effect, Standing, TestResult } from './features/teach/private-tests.ts';
export type { Inquiry } from './features/teach/questions.ts';
export type { Question } from './host/context.ts';
export type { EngineEvent, IndexingStatus, JobProgress, Topic } from './host/events.ts';
export type { EngineApi } from './host/parts.ts';
