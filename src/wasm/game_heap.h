/* Stands before each file of a game's C. No rewind takes back what that allocates, so we keep count of it. */
#pragma redefine_extname malloc tl_game_malloc
#pragma redefine_extname calloc tl_game_calloc
#pragma redefine_extname realloc tl_game_realloc
#pragma redefine_extname aligned_alloc tl_game_aligned_alloc
