#include "bridge/cli/commands.h"

extern const struct command RUN_COMMAND;
extern const struct command DEMO_COMMAND;
extern const struct command PANEL_COMMAND;
extern const struct command INIT_COMMAND;
extern const struct command CHECK_COMMAND;
extern const struct command DOCTOR_COMMAND;
extern const struct command OBS_SETUP_COMMAND;
extern const struct command PAIR_COMMAND;
extern const struct command VTS_MODEL_COMMAND;
extern const struct command VTS_TUNE_COMMAND;
extern const struct command MODELS_LIST_COMMAND;
extern const struct command MODELS_FETCH_COMMAND;
extern const struct command MODELS_INSPECT_COMMAND;
extern const struct command DEVICES_COMMAND;
extern const struct command CALIBRATE_COMMAND;
extern const struct command SPEAK_COMMAND;
extern const struct command SHOW_COMMAND;
extern const struct command PERFORM_COMMAND;
extern const struct command CAPTION_COMMAND;
extern const struct command STOP_COMMAND;
extern const struct command SELECT_COMMAND;
extern const struct command FLAG_COMMAND;
extern const struct command LOOK_COMMAND;
extern const struct command STATUS_COMMAND;
extern const struct command LIST_COMMAND;
extern const struct command RELOAD_COMMAND;
extern const struct command SEND_COMMAND;
extern const struct command LIPSYNC_COMMAND;

const struct command *const COMMANDS[] = {
    &RUN_COMMAND,
    &DEMO_COMMAND,
    &PANEL_COMMAND,
    &INIT_COMMAND,
    &CHECK_COMMAND,
    &DOCTOR_COMMAND,
    &OBS_SETUP_COMMAND,
    &PAIR_COMMAND,
    &VTS_MODEL_COMMAND,
    &VTS_TUNE_COMMAND,
    &MODELS_LIST_COMMAND,
    &MODELS_FETCH_COMMAND,
    &MODELS_INSPECT_COMMAND,
    &DEVICES_COMMAND,
    &CALIBRATE_COMMAND,
    &SPEAK_COMMAND,
    &SHOW_COMMAND,
    &PERFORM_COMMAND,
    &CAPTION_COMMAND,
    &STOP_COMMAND,
    &SELECT_COMMAND,
    &FLAG_COMMAND,
    &LOOK_COMMAND,
    &STATUS_COMMAND,
    &LIST_COMMAND,
    &RELOAD_COMMAND,
    &SEND_COMMAND,
    &LIPSYNC_COMMAND,
    NULL,
};

const struct flag COMMON_FLAGS[] = {
    {"config", "FILE", "The settings file; -c for short"},
    {"socket", "PATH", "The bridge's Unix socket (not on Windows)"},
    {"port", "N", "The bridge's TCP port"},
    {"state-dir", "DIR", "Where tokens and measurements are kept"},
    {"json", NULL, "Print the result as JSON"},
    {"help", NULL, "Explain a command; -h for short"},
    {"version", NULL, "Print the version, and what was built in"},
    {0},
};
