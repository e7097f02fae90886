import { useEffect, useState, type ComponentType } from 'react';

/**
 * A component whose code is kept out of the first bundle. `React.lazy` would do, except that React holds
 * a suspended screen back for 300 ms, and these files load in a tenth of that.
 */
export function onDemand<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let cached: { default: ComponentType<Props> } | undefined;
  return function OnDemand(props: Props) {
    const [loaded, setLoaded] = useState(cached);
    useEffect(() => void load().then((module) => setLoaded((cached = module))), []);
    return loaded && <loaded.default {...props} />;
  };
}
