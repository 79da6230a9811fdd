/* What VTube Studio says, through the whole adapter. The input is a script, as in peer.h. */
#include "adapters/vtube_studio/vtube_studio.h"
#include "tests/fuzz/support/peer.h"

static const char SETTINGS[] = "[life]\n"
                               "[vtube_studio]\n"
                               "fps = 5\n"
                               "expressions = { angry = 'furious.exp3.json', happy = 'smile' }\n"
                               "hotkeys = { happy = 'Wave' }\n"
                               "[[look.rules]]\n"
                               "when = 'dressed'\n"
                               "set.'vts/parameter/TailWag' = 0.4\n"
                               "set.'vts/parameter/CheekPuff' = 1\n"
                               "set.'vts/expression/glasses' = true\n"
                               "set.'vts/tint/hair' = '#ffb0b0'\n"
                               "set.'vts/item/hat' = { file = 'hat.png', pin = 'hair_front' }\n";

static json *answer(const json *request) {
    json *reply = peer_recite(json_text(request, "messageType"));
    if (!json_get(reply, "requestID"))
        json_set_text(reply, "requestID", json_text(request, "requestID"));
    return reply;
}

void fuzz(char *input, size_t size) {
    (void)size;
    peer_serve_adapter(&(struct app){NULL, answer}, input, &VTUBE_STUDIO_ADAPTER, SETTINGS);
}
