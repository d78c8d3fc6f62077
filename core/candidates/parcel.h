/* Cases as bytes for a plugin's worker. Unlike judge text, this keeps grids shared. */
#pragma once

#include "core/case.h"

void parcel_pack(const Case *cases, size_t count, GString *bytes);

/* Adds the cases of bytes that parcel_pack() made. */
void parcel_unpack(const char *bytes, size_t length, Batch *batch);
