import { contextBridge, ipcRenderer, type IpcRendererEvent } from 'electron';
import { eventChannel, REQUEST_CHANNEL, type Bridge } from '../../shared/channels.ts';

const bridge: Bridge = {
  request: (name, ...request) => ipcRenderer.invoke(REQUEST_CHANNEL, name, request[0]),
  on(name, listener) {
    const forward = (_: IpcRendererEvent, ...event: unknown[]) =>
      listener(...(event as Parameters<typeof listener>));
    ipcRenderer.on(eventChannel(name), forward);
    return () => void ipcRenderer.off(eventChannel(name), forward);
  },
};

contextBridge.exposeInMainWorld('mailsift', bridge);
