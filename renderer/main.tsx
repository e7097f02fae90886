import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { listenForCommands } from './state/commands.ts';
import { queries, refreshAll } from './state/requests.ts';
import './styles/index.css';

window.mailsift.on('changed', refreshAll);
listenForCommands();

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
