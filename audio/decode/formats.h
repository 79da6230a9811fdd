#pragma once

#include "base/json.h"

/* The names of the formats that this build decodes, as an array for the caller to free. */
json *formats_list(void);
