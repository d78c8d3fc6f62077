/* What --json prints. */
#pragma once

#include <jansson.h>

/* A JSON string from any bytes, such as a program's output or a file name. NULL gives null. */
json_t *json_from_text(const char *text);

/* Prints the object on stdout, and releases it. */
void json_print(json_t *object);
