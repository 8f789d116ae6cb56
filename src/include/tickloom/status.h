/** How a call fails. A call that fails has changed nothing. */
#ifndef TICKLOOM_STATUS_H
#define TICKLOOM_STATUS_H

typedef enum tl_status {
    TL_OK = 0,
    TL_ERR_ARGUMENT, /**< A value is missing, out of range or not finite. */
    TL_ERR_STALE_ID, /**< The id is null, or what it named has been destroyed. */
    TL_ERR_FULL,     /**< A stated limit has been reached. */
    TL_ERR_MEMORY,   /**< There is no memory left. */
    TL_ERR_BUSY,     /**< A tick or step was called from inside itself. */
    TL_ERR_CORRUPT,  /**< Saved data is damaged or cut short. */
    TL_ERR_VERSION,  /**< Saved data comes from a later version. */
} tl_status;

#endif
