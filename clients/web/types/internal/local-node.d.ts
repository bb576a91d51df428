/** @type {typeof import("../local.js").openLocal} */
export declare const openLocal: typeof import("../local.js").openLocal;
