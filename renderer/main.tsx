import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { reportOf } from '../shared/problem.ts';
import { App } from './app/App.tsx';
import { listenForCommands } from './state/commands.ts';
import { showToast } from './state/overlays.ts';
import { queries, refreshAll } from './state/requests.ts';
import { takeOver } from './state/succession.ts';
import './styles/index.css';

window.mailsift.on('changed', () => void refreshAll());
window.addEventListener('unhandledrejection', ({ reason }) => showToast({ problem: reportOf(reason) }));
listenForCommands();
void takeOver();

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
