import { note } from './widgets.js';
import { Work } from './work.js';

export const difficultyWork = new Work('difficulty', { rules: 'kern', document: '' });

export class DifficultyView {
  call() {
    return { path: 'v1/rules' };
  }

  draw() {
    return note('There is nothing to plot.');
  }
}
