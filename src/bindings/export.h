#ifndef TL_BINDINGS_EXPORT_H
#define TL_BINDINGS_EXPORT_H

/* Stands before a function that JavaScript calls by `name`. */
#define TL_EXPORT(name) __attribute__((export_name(#name)))

/* Stands before the declaration of a function that web/runtime/imports.ts supplies. */
#define TL_HOST(name) __attribute__((import_module("tl"), import_name(#name)))

#endif
