export { Encounter } from '../../clients/web/types/encounter.js';
