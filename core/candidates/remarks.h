/* What the code that mazelab links into a C or C++ program says on stderr. */
#pragma once

#define REMARK_NO_MEMORY "mazelab: an allocation failed"
#define REMARK_NO_STACK "mazelab: the stack overflowed"
#define REMARK_WORK "mazelab: blocks executed: "
