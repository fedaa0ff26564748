import { serve } from '../../workers/threads.ts';
import { Station } from './station.ts';

serve({ station: new Station() });
