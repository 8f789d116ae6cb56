import { join } from 'node:path';
import { ROOT } from '../../lib/system.mjs';

export const DEMOS = join(ROOT, 'web', 'demos');
/** Files that the site serves as they are: the API reference and the icon. */
export const PUBLIC = join(ROOT, 'build', 'public');
