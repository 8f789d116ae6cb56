/* Marks what crosses between the module and JavaScript. */
#ifndef TL_CORE_EXPORT_H
#define TL_CORE_EXPORT_H

/* Stands before a function that JavaScript calls by `name`. */
#define TL_EXPORT(name) __attribute__((export_name(#name)))

/* Stands before the declaration of a function that web/runtime/imports.ts supplies. */
#define TL_HOST(name) __attribute__((import_module("tl"), import_name(#name)))

#endif
