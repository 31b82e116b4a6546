"""How much the app takes on. Controls, links and saved files are held to the same limits."""

UPLOAD_MB = 50
EXPERIMENT_MB = 70
UNPACKED_MB = 500
ROWS = 500_000
COLUMNS = 2_000
CELLS = 10_000_000
PASTED_CHARACTERS = 2_000_000

DERIVED = 20
FEATURES = 500
#: Rows times features, after encoding.
ENCODED = 20_000_000
WORDS = 50_000
CLASSES = 30
CODE_COLUMNS = 435  # one-vs-one for the most classes

STEPS = 100_000
#: A run ends after the steps that should take about this long, by an estimate from its size.
WORK_SECONDS = 5.0

#: What is kept of results: on built-in data for all users together, and on each upload.
SHARED_CACHE_MB = 128
OWN_CACHE_MB = 400
#: For all uploads together, with their results and the work on them, unless a flag says otherwise.
UPLOADS_MB = 1_024

#: Validation makes many fits. Past this many seconds, by an estimate, it is refused.
VALIDATION_SECONDS = 30
#: Local regression takes a pass over the rows for each prediction.
LOCAL_ROWS, LOCAL_PAIRS = 5_000, 100_000_000

DRAWN = 1_000
EDITS = 200
LINK_CHARACTERS = 4_000

#: A course: its text, its lessons, each of their fields, and the files in its zip. Its data may
#: take as much as one upload.
COURSE_KB, LESSONS, FIELD_CHARACTERS, ZIPPED_FILES = 1_024, 100, 5_000, 2_000
#: The other addresses that one lesson quotes, and its claims or goals.
OTHERS, CONDITIONS = 8, 20
#: One student's answers, and how many are marked at once.
ANSWERS_KB, STUDENTS = 512, 2_000
#: The live channel: one message, the gestures in it, messages a second, and open connections.
MESSAGE_CHARACTERS = 524_288
GESTURES = 200
MESSAGES_A_SECOND = 200
CONNECTIONS = 1_000
#: Worker processes: how many for quick work, and what each keeps of its results.
WORKERS = 8
WORKER_CACHE_MB = 32
