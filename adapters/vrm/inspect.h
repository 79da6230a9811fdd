/* What a VRM file is, what it allows and what it can do. Its meshes are never read. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"

/* An object for the caller to free. Its texts come from the file, so show them only as text.
 *
 *     version      "0.x" or "1.0"
 *     name         "" if it has none
 *     authors      [texts]
 *     licence      {name, terms: [sentences], urls: [texts]}
 *     rig          {bones: a count, missing: [required bones],
 *                   gaze: "bones", "expressions" or "none"}
 *     expressions  {preset: [VRM 1's names], custom: [names]}, less those that change nothing
 *     thumbnail    {type, size}, or null
 *     warnings     [sentences on what it cannot do]
 *     is_usable    false without the `aa` mouth or a required bone
 *
 * Fails with `not_found`, `unreadable` or `bad_model`. Messages call the file `label`. */
json *vrm_inspect(const char *path, const char *label, struct error *error);

/* Fills the empty `bytes` and returns "image/png" or "image/jpeg", judged by content. NULL on
 * failure: as above, or `not_found` if it has none. */
const char *vrm_thumbnail(const char *path, const char *label, struct buffer *bytes,
                          struct error *error);
