// npm takes the repository's root for a package, though it holds only the developers' tools.
// This runs when a game installs it, or imports it after an install with no scripts. In a clone, .npmrc turns scripts off.
console.error(`The root of rulesd's repository is not its web client.
Download rulesd-client-VERSION.tgz from a release, and run: npm install ./rulesd-client-VERSION.tgz
Or make that file from a clone, with Go: npm pack ../rulesd/clients/web`);
process.exit(1);
