import { useEffect, useState, type ComponentType } from 'react';

/**
 * A component whose code does not run until it is shown. `React.lazy` would do, except that React holds
 * a suspended screen back for 300 ms.
 */
export function onDemand<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let cached: { default: ComponentType<Props> } | undefined;
  return function OnDemand(props: Props) {
    const [loaded, setLoaded] = useState(cached);
    useEffect(() => void load().then((module) => setLoaded((cached = module))), []);
    return loaded && <loaded.default {...props} />;
  };
}
