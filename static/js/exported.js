// The script of an exported page.
import { typeset } from './page/maths.js';
import { watchOverflow } from './page/overflow.js';

typeset(document.body);
watchOverflow();
