export { likenessOf } from '../../shared/likeness.ts';
